package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// mention reports what it means to use a name, which may follow a receiver or a package.
func (r *reader) mention(name *ast.Ident, qualifier ast.Expr, in function) {
	object, call := r.Uses[name], fact{Kind: "call", Names: []string{name.Name}}
	if qualifier != nil {
		call.Names = append(call.Names, types.ExprString(qualifier)+"."+name.Name)
	}
	if object == nil && qualifier == nil && r.called[name] {
		// The checker skips some code that depends on a type which was not read.
		_, object = r.packages["./."].Scope().LookupParent(name.Name, token.NoPos)
	}
	from := r.packageOf(object, qualifier)
	if from != nil {
		full := from.Path() + "." + name.Name
		r.report(name, in, fact{Kind: "import", Names: []string{full}})
		call.Names = append(call.Names, full, strings.ReplaceAll(full, "/", "."), from.Name()+"."+name.Name)
	}
	switch object := object.(type) {
	case *types.Func:
		r.follow(object, qualifier, &call)
	case *types.Builtin:
	case *types.TypeName:
		// A conversion is written as a call is.
		if !r.called[name] || r.isOwn(object) {
			return
		}
	case *types.Var:
		if call.To = r.held[object.Pos()]; r.assigned[name] || call.To == nil && !r.called[name] {
			return
		}
		call.Unsure = call.To == nil && r.isOwn(object)
	case nil:
		if !r.called[name] {
			return
		}
		if qualifier != nil && from == nil {
			call.To = r.methodsNamed(name.Name, nil)
			call.Unsure = call.To != nil
		}
	default:
		return
	}
	r.report(name, in, call)
}

// packageOf returns the package that a name was imported from, if it was.
func (r *reader) packageOf(object types.Object, qualifier ast.Expr) *types.Package {
	if word, ok := qualifier.(*ast.Ident); ok {
		if imported, ok := r.Uses[word].(*types.PkgName); ok {
			return imported.Imported()
		}
	}
	if object != nil && object.Pkg() != nil && object.Pkg() == r.packages[object.Pkg().Path()] && object.Parent() == object.Pkg().Scope() {
		return object.Pkg() // It was imported with a dot.
	}
	return nil
}

// follow adds where a call of a function or method goes.
func (r *reader) follow(callee *types.Func, qualifier ast.Expr, call *fact) {
	if receiver := receiverOf(callee); receiver != nil {
		for _, owner := range []types.Type{receiver, r.TypeOf(qualifier)} {
			if named, ok := withoutPointer(owner).(*types.Named); ok {
				name, _, _ := strings.Cut(types.TypeString(named, (*types.Package).Name), "[")
				call.Names = append(call.Names, name+"."+callee.Name())
			}
		}
		if wanted, ok := receiver.Underlying().(*types.Interface); ok {
			call.To = r.methodsNamed(callee.Name(), wanted)
			call.Unsure = call.To != nil && !r.isOwn(callee)
		}
	}
	if call.To == nil && r.isOwn(callee) {
		call.To = []string{idAt(callee.Pos())}
	}
}

// methodsNamed returns the student's methods of a name, whose types have the methods of an interface if one is given.
func (r *reader) methodsNamed(name string, wanted *types.Interface) (ids []string) {
	for _, method := range r.methods {
		if method.Name() == name && (wanted == nil || hasMethods(receiverOf(method), wanted)) {
			ids = append(ids, idAt(method.Pos()))
		}
	}
	return ids
}

// hasMethods goes by names alone, since signatures do not compare where types are generic or were not read.
func hasMethods(receiver types.Type, wanted *types.Interface) bool {
	for i := 0; receiver != nil && i < wanted.NumMethods(); i++ {
		method := wanted.Method(i)
		if found, _, _ := types.LookupFieldOrMethod(receiver, true, method.Pkg(), method.Name()); found == nil {
			return false
		}
	}
	return true
}

func receiverOf(method *types.Func) types.Type {
	if signature, ok := method.Type().(*types.Signature); ok && signature.Recv() != nil {
		return signature.Recv().Type()
	}
	return nil
}

func withoutPointer(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
