package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// function is one of the student's. Its zero value stands for the code outside all functions.
type function struct{ id, name string }

// reader walks the student's files.
type reader struct {
	*program
	facts   []fact
	methods []*types.Func
	// holders gives the variable of each function literal that has one, and held the literals of each variable.
	holders map[*ast.FuncLit]*ast.Ident
	held    map[token.Pos][]string
	// assigned has the names that get a literal, and called what stands before the brackets of a call.
	assigned, called map[ast.Expr]bool
}

func idAt(position token.Pos) string { return strconv.Itoa(int(position)) }

func newReader(p *program) *reader {
	r := &reader{
		program: p, holders: map[*ast.FuncLit]*ast.Ident{}, held: map[token.Pos][]string{},
		assigned: map[ast.Expr]bool{}, called: map[ast.Expr]bool{},
	}
	for _, file := range p.own {
		ast.Inspect(file, r.prepare)
	}
	return r
}

// prepare notes what has to be known of all files before any call is followed.
func (r *reader) prepare(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if method, ok := r.Defs[node.Name].(*types.Func); ok && node.Recv != nil {
			r.methods = append(r.methods, method)
		}
	case *ast.CallExpr:
		r.called[lastName(node.Fun)] = true
	case *ast.AssignStmt:
		for i, value := range node.Rhs {
			r.hold(lastName(node.Lhs[i]), value)
		}
	case *ast.ValueSpec:
		for i, value := range node.Values {
			r.hold(node.Names[i], value)
		}
	}
	return true
}

// hold names a literal after its variable, also in `fib = memoize(func…)`.
func (r *reader) hold(name *ast.Ident, value ast.Expr) {
	variable, ok := r.ObjectOf(name).(*types.Var)
	if !ok {
		return
	}
	if _, holdsFunction := variable.Type().Underlying().(*types.Signature); !holdsFunction {
		return
	}
	r.assigned[name] = true
	candidates := []ast.Expr{value}
	if call, ok := value.(*ast.CallExpr); ok {
		candidates = call.Args
	}
	for _, candidate := range candidates {
		if literal, ok := candidate.(*ast.FuncLit); ok {
			r.holders[literal], r.held[variable.Pos()] = name, append(r.held[variable.Pos()], idAt(literal.Pos()))
		}
	}
}

// lastName finds f in f, x.f, (f), *f and f[T].
func lastName(expression ast.Expr) *ast.Ident {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression
	case *ast.SelectorExpr:
		return expression.Sel
	case *ast.ParenExpr:
		return lastName(expression.X)
	case *ast.StarExpr:
		return lastName(expression.X)
	case *ast.IndexExpr:
		return lastName(expression.X)
	case *ast.IndexListExpr:
		return lastName(expression.X)
	}
	return nil
}

func (r *reader) report(at ast.Node, in function, found fact) {
	position := r.positions.PositionFor(at.Pos(), false)
	found.File, found.Line, found.In = position.Filename, position.Line, in.id
	r.facts = append(r.facts, found)
}

func (r *reader) walk(root ast.Node, in function) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declared := function{idAt(node.Name.Pos()), node.Name.Name}
			if node.Recv != nil && len(node.Recv.List) > 0 {
				declared.name = lastName(node.Recv.List[0].Type).String() + "." + declared.name
			}
			r.enter(node, declared, node.Type, node.Body)
			return false
		case *ast.FuncLit:
			return !r.enterLiteral(node, in)
		case *ast.ForStmt, *ast.RangeStmt:
			r.report(node, in, fact{Kind: "loop"})
		case *ast.ImportSpec:
			path, _ := strconv.Unquote(node.Path.Value)
			r.report(node, in, fact{Kind: "import", Names: []string{path}})
		case *ast.SelectorExpr:
			r.mention(node.Sel, node.X, in)
			r.walk(node.X, in)
			return false
		case *ast.Ident:
			r.mention(node, nil, in)
		}
		return true
	})
}

func (r *reader) enter(head ast.Node, declared function, signature *ast.FuncType, body *ast.BlockStmt) {
	r.report(head, function{}, fact{Kind: "function", ID: declared.id, Names: []string{declared.name}})
	r.walk(signature, declared)
	if body != nil {
		r.walk(body, declared)
	}
}

// enterLiteral reports whether a literal has a name, and so is a function of its own.
func (r *reader) enterLiteral(literal *ast.FuncLit, in function) bool {
	holder := r.holders[literal]
	if holder == nil {
		return false
	}
	declared := function{idAt(literal.Pos()), holder.Name}
	if in.id != "" {
		declared.name = in.name + "." + holder.Name
		r.report(literal, in, fact{Kind: "call", To: []string{declared.id}})
	}
	r.enter(literal, declared, literal.Type, literal.Body)
	return true
}
