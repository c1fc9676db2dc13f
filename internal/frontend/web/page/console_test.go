package page_test

import "testing"

const atTheEnd = `(({scrollHeight, scrollTop, clientHeight}) => clientHeight > 0 && scrollHeight - scrollTop - clientHeight < 2)($("#serial"))`

func TestTheConsoleFollowsAndIsSeenBesideTheSensors(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("a.py", "from microbit import *\nfor n in range(60):\n    print(n)\nwhile temperature() < 30:\n    sleep(10)\nprint('\\n' * 20 + 'warm')")
	v.waitForText("#serial", "59")
	v.click("#show-sensors")
	v.choose("[name=temperature]", "35")
	v.waitFor(`text("#serial").includes("warm") && $("#sensors").checkVisibility() && ` + atTheEnd)
	v.click("#show-console")
	v.waitFor(atTheEnd)

	v.run(`new Promise((done) => { $("#serial").onscrollend = done; $("#serial").scrollTop = 0 }).then(() => {})`)
	v.run(`import("./js/link.js").then(({send}) => send({type: "type", text: "6 * 7\r"}))`)
	v.waitFor(`text("#serial").includes("42") && $("#serial").scrollTop === 0`)
}

func TestThePromptAnswersWhenPausedAndSparesTheFutureWhenRewound(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("a.py", "print('old')\nwhile True: pass")
	v.waitForText("#serial", "old")
	v.press("p")
	v.waitForText("#badge", "Paused")
	v.click("#interrupt")
	v.waitForText("#serial", ">>>")

	v.click("#back")
	v.waitForText("#badge", "Rewound")
	v.click("#interrupt")
	v.waitForToast("The board is rewound")
	v.waitFor(`text("#badge") === "Rewound" && $("#timeline").valueAsNumber < $("#timeline").max`)

	v.rewrite("print('new')")
	v.click("#reboot")
	v.waitForText("#serial", "new")
}
