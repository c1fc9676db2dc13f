package syntax

// An Op is a kind of node.
type Op uint8

// The kinds of node, each with its Token and then its Kids. The kids are in the order in which they
// run. Operators of arithmetic share one level, since nothing here needs to know which binds tighter.
const (
	Load          Op = iota + 1 // a name that is read
	Store                       // a name that is given a value, or deleted
	Literal                     // a number, the first of some strings, True, False, None or ...
	Attribute                   // the name after the dot; the owner
	SetAttribute                // the same, as a target
	Index                       // [; the owner, and what is in the brackets
	Call                        // (; the function, and its arguments
	Named                       // the name of an argument; its value
	Starred                     // * or **; an argument, a target or a Parameter, or nothing for a lone *
	Tuple                       // its first token; the items
	Collection                  // [ or {; the items, of which a dict's are Pairs
	Pair                        // the colon; the value and the key
	Arithmetic                  // the first operator; the operands
	Comparison                  // the same
	Logic                       // and, or or not; the operands
	Condition                   // if, elif, while or assert; what is tested
	Choice                      // if; a Condition, and the two values
	Comprehension               // its bracket; an Assign for each for and a Condition for each if, then the item
	Function                    // its name, or lambda; the Parameters, then the body
	Parameter                   // its name; its default, if it has one
	Class                       // its name; the bases, then a Block
	Decorated                   // the first @; the decorators, then a Function or a Class
	Module                      // the dotted name of what is imported
	Yield                       // yield or await; the value, if any

	Block     // its first token; statements
	Assign    // =, :=, for, as, def, class or import; the value, then the targets
	Update    // += or the like; the target as it is read, the value, and a Store if it is a name
	If        // if; a Condition and a Block for each branch, then the Block of else
	While     // while; a Condition, a Block, and that of else
	For       // for; an Assign, a Block, and that of else
	Try       // try; a Block, each Except, and the Blocks of else and finally
	Except    // except; the type or an Assign of it, if any, then a Block
	ImportAll // *; a Module
	Statement // the keyword of any other, or the colon of an annotation; its parts
)

// A Node is a part of a program.
type Node struct {
	Op Op
	Token
	Kids     []*Node
	LastLine int // of a Block, a Function, a Class or a Comprehension
}

func node(op Op, t Token, kids ...*Node) *Node { return &Node{Op: op, Token: t, Kids: kids} }

func (n *Node) add(kids ...*Node) { n.Kids = append(n.Kids, kids...) }

// IsName reports whether the node reads that name.
func (n *Node) IsName(name string) bool { return n.Op == Load && n.Text == name }

// Last gives the last kid, such as a function's body.
func (n *Node) Last() *Node { return n.Kids[len(n.Kids)-1] }
