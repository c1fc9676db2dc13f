package main

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// layers reads the table of packages in the manual: the lower the row, the higher the number.
func layers(t *testing.T) map[string]int {
	manual, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "| Layer | Packages | Job |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	layers := map[string]int{}
	for i, row := range strings.Split(table, "\n") {
		for _, name := range regexp.MustCompile("`([a-z/]+)`").FindAllStringSubmatch(strings.Split(row, "|")[2], -1) {
			layers["bitcade/"+name[1]] = i
		}
	}
	return layers
}

// unknownTo lists what a package may not import although it lies below. Each is a pattern for the start of a path.
var unknownTo = []struct{ importer, imported, except, exempt string }{
	{importer: "games/", imported: "", except: "microbit"},
	{importer: "internal/frontend/", imported: "games|internal/program/balance|internal/classroom/catchthebug"},         // which game
	{importer: "internal/frontend/", imported: "internal/emulator/", except: "internal/emulator/model"},                 // which kind of machine
	{importer: "internal/classroom/", imported: "internal/classroom/catchthebug", exempt: "internal/classroom/lessons"}, // which assignment
	{importer: "internal/play/", imported: "games"},
}

func mustNotKnow(pkg, imported string) bool {
	starts := func(path, pattern string) bool {
		return regexp.MustCompile("^bitcade/(" + pattern + ")").MatchString(path)
	}
	for _, rule := range unknownTo {
		if starts(pkg, rule.importer) && starts(imported, rule.imported) && imported != "bitcade/"+rule.except && pkg != "bitcade/"+rule.exempt {
			return true
		}
	}
	return false
}

func TestImportsPointDown(t *testing.T) {
	table := layers(t)
	layerOf := func(pkg string) int {
		for folder := pkg; folder != "."; folder = path.Dir(folder) {
			if layer, listed := table[folder]; listed {
				return layer
			}
		}
		t.Fatalf("docs/architecture.md does not list %s", pkg)
		return 0
	}
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "bitcade/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		names := strings.Fields(line)
		if names[0] == "bitcade" { // which only embeds source, for the commands
			continue
		}
		pkg, layer := names[0], layerOf(names[0])
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, "bitcade/") && (layerOf(imported) < layer || mustNotKnow(pkg, imported)) {
				t.Errorf("%s may not import %s", pkg, imported)
			}
		}
	}
}
