package translator

import "go/types"

// Split gives the form in modules even of a game that is small enough for one file.
// Functions that need more stack than depth become generators.
func Split(files []File, depth int) Python {
	g := parse(files)
	g.check("Play")
	return g.pack(style{split: true, generators: g.generatorsOver(depth)})
}

// Declared gives our declarations of each package that a game may import.
func Declared() (packages []*types.Package, err error) {
	for path := range admittedPackages {
		pkg, err := importer{}.Import(path)
		if err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}
