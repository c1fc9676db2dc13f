package main

import (
	"cmp"
	"errors"
	"fmt"

	"bitcade/games/clicker"
	"bitcade/internal/program"
	"bitcade/internal/program/balance"
)

type balanceCommand struct {
	Rules   string `enum:"paced,original,deep" default:"paced" placeholder:"paced|original|deep" help:"The rules to start from: those of clicker, clicker-original or clicker-deep."`
	Cost    []int  `placeholder:"N" help:"The price of the first generator of levels 1 to 4, from the row above."`
	Growth  []int  `placeholder:"N" help:"What each generator owned adds to its level's price."`
	Period  []int  `placeholder:"N" help:"The seconds that each level takes to make one thing."`
	OneEach *bool  `negatable:"" help:"Let a press buy at most one of each level."`
	Goal    *int   `placeholder:"N" help:"How many of level 4 win the game; 0 for no ending."`
	Chart   string `enum:"fast,casual,saver" default:"casual" placeholder:"fast|casual|saver" help:"Whose game to chart."`
	Record  string `placeholder:"FILE" help:"With --rules deep, write the planning player's game as a script."`
	JSON    bool   `name:"json" help:"Print the results as JSON."`
}

func (c *balanceCommand) Run() error {
	if c.Rules == "deep" {
		return c.runDeep()
	}
	if c.Record != "" {
		return errors.New("--record writes the planning player's game, which only --rules deep has")
	}
	rules, err := c.rules()
	if err != nil {
		return err
	}
	report := balance.NewReport(rules)
	return c.print(report.Text(c.Chart), report.JSON)
}

func (c *balanceCommand) runDeep() error {
	if len(c.Cost)+len(c.Growth)+len(c.Period) > 0 || c.OneEach != nil || c.Goal != nil || c.Chart != "casual" {
		return errors.New("--rules deep goes only with --record and --json; its numbers are in games/deep/rules.go")
	}
	game, err := program.Open("clicker-deep")
	if err != nil {
		return err
	}
	if err := checkRecord(c.Record, game); err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	report := balance.NewDeepReport()
	if c.Record != "" {
		if err := writeRecord(c.Record, game.Name, "", report.Script()); err != nil {
			return err
		}
	}
	return c.print(report.Text(), report.JSON)
}

func (c *balanceCommand) print(text string, asJSON func() ([]byte, error)) error {
	if !c.JSON {
		rawResult([]byte(text))
		return nil
	}
	line, err := asJSON()
	if err == nil {
		result("%s", line)
	}
	return err
}

func (c *balanceCommand) rules() (clicker.Rules, error) {
	rules := clicker.Paced()
	if c.Rules == "original" {
		rules = clicker.Original()
	}
	rules.OneEach = *cmp.Or(c.OneEach, &rules.OneEach)
	rules.Goal = *cmp.Or(c.Goal, &rules.Goal)
	err := cmp.Or(
		override(&rules.Cost, "--cost", c.Cost),
		override(&rules.Growth, "--growth", c.Growth),
		override(&rules.Period, "--period", c.Period),
	)
	return rules, cmp.Or(err, balance.Check(rules))
}

func override(rule *[clicker.Levels]int, flag string, values []int) error {
	if len(values) != 0 && len(values) != len(rule) {
		return fmt.Errorf("%s takes four numbers, one for each level, as in %[1]s 10,20,30,40", flag)
	}
	copy(rule[:], values)
	return nil
}
