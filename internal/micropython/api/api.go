// Package api knows the names that MicroPython has on each board.
package api

import (
	"slices"
	"strings"
)

// The names that beginners use, as dir() lists them on MicroPython 2.1.2.
var (
	Modules  = strings.Fields("microbit music random radio speech neopixel audio math time utime os gc machine log power")
	BuiltIns = strings.Fields("True False None print input range len str int float abs min max round list open")

	members = map[string][]string{
		"microbit": strings.Fields(`display Image button_a button_b sleep running_time temperature accelerometer compass
			pin0 pin1 pin2 pin3 pin4 pin5 pin6 pin7 pin8 pin9 pin10 pin11 pin12 pin13 pin14 pin15 pin16 pin19 pin20
			i2c spi uart panic reset Sound SoundEvent microphone speaker pin_logo pin_speaker set_volume run_every`),
		"display":       strings.Fields("show scroll clear set_pixel get_pixel on off is_on read_light_level"),
		"button_a":      strings.Fields("is_pressed was_pressed get_presses"),
		"accelerometer": strings.Fields("get_x get_y get_z get_values get_strength current_gesture is_gesture was_gesture get_gestures set_range"),
		"compass":       strings.Fields("heading calibrate is_calibrated clear_calibration get_x get_y get_z get_field_strength"),
		"microphone":    strings.Fields("sound_level current_event was_event is_event get_events set_threshold"),
		"pin0":          strings.Fields("read_digital write_digital read_analog write_analog is_touched set_analog_period set_pull"),
		"radio":         strings.Fields("on off config send receive send_bytes receive_bytes receive_full reset"),
		"random":        strings.Fields("randint randrange choice random uniform seed getrandbits"),
		"speech":        strings.Fields("say sing pronounce translate"),
		"Sound":         strings.Fields("GIGGLE HAPPY HELLO MYSTERIOUS SAD SLIDE SOARING SPRING TWINKLE YAWN"),
		"music": strings.Fields(`play pitch stop reset set_tempo get_tempo BADDY BA_DING BIRTHDAY BLUES CHASE DADADADUM ENTERTAINER
			FUNERAL FUNK JUMP_DOWN JUMP_UP NYAN ODE POWER_DOWN POWER_UP PRELUDE PUNCHLINE PYTHON RINGTONE WAWAWAWAA WEDDING`),
		"Image": strings.Fields(`ALL_ARROWS ALL_CLOCKS ANGRY ARROW_E ARROW_N ARROW_NE ARROW_NW ARROW_S ARROW_SE ARROW_SW ARROW_W
			ASLEEP BUTTERFLY CHESSBOARD CLOCK1 CLOCK2 CLOCK3 CLOCK4 CLOCK5 CLOCK6 CLOCK7 CLOCK8 CLOCK9 CLOCK10 CLOCK11 CLOCK12
			CONFUSED COW DIAMOND DIAMOND_SMALL DUCK FABULOUS GHOST GIRAFFE HAPPY HEART HEART_SMALL HOUSE MEH MUSIC_CROTCHET
			MUSIC_QUAVER MUSIC_QUAVERS NO PACMAN PITCHFORK RABBIT ROLLERSKATE SAD SCISSORS SILLY SKULL SMILE SNAKE SQUARE
			SQUARE_SMALL STICKFIGURE SURPRISED SWORD TARGET TORTOISE TRIANGLE TRIANGLE_LEFT TSHIRT UMBRELLA XMAS YES`),
	}

	onlyOnV2 = strings.Fields(`Sound SoundEvent SoundEffect microphone speaker pin_logo pin_speaker set_volume run_every log power
		set_touch_mode urandom usys uarray errno uerrno property complex memoryview delattr encode`)
	// A V1 has these only from MicroPython 1.1 on, or in the case of audio only once it is imported.
	notOnEveryV1 = strings.Fields("scale get_strength set_range SCISSORS ws2812_write audio")
)

// OnlyOnV2 reports whether a name is one that no V1 has.
func OnlyOnV2(name string) bool { return slices.Contains(onlyOnV2, name) }

// V1MayLack reports whether a name that a V2 has can be missing on a V1.
func V1MayLack(name string) bool { return OnlyOnV2(name) || slices.Contains(notOnEveryV1, name) }

// Members gives the names in a module or an object.
func Members(owner string) []string {
	switch {
	case owner == "button_b":
		return members["button_a"]
	case strings.HasPrefix(owner, "pin"):
		return members["pin0"]
	}
	return members[owner]
}
