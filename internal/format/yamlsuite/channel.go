package yamlsuite

import (
	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

func (r reader) textChannel(n *document.Node, options document.Options) suite.TextChannel {
	if n == nil {
		return suite.TextChannel{Expect: unmentioned(options)}
	}
	channel := suite.TextChannel{Expect: suite.Checked}
	if n.Kind == document.Map {
		r.Map(n, textChannelShape)
		options = r.Options(n.Get("config"), document.TextOptionsShape, options)
		channel.Custom = r.optionalCheck(n, textChannelShape)
	}
	if channel.Custom == nil && r.unchecked(n, "data", options) {
		return suite.TextChannel{Expect: suite.Ignored}
	}
	if n.Kind == document.Map {
		if data := r.Need(n, textChannelShape, "data"); data.Is(document.List) || data.Is(document.Map) {
			r.Mismatch(data, "text")
		} else {
			channel.Text = r.Data(data)
		}
	} else {
		channel.Text = r.Text(n)
	}
	r.CheckPattern(n, channel.Text, options.TextOptions)
	if channel.Options = options.TextOptions; options.EndWithNewline {
		channel.Text = endLine(channel.Text)
	}
	return channel
}

// unmentioned says how a channel is judged that a testcase says nothing of.
func unmentioned(options document.Options) suite.Expectation {
	if options.Match == suite.MatchAnything {
		return suite.Ignored
	}
	return suite.Empty
}

// unchecked reports whether the options leave the channel n unchecked. It warns if that is
// not for n's own "config", and so overrules what n expects, itself or under key.
func (r reader) unchecked(n *document.Node, key string, options document.Options) bool {
	if options.Match == suite.MatchAnything && n != nil && n.Get("config").Get("match") == nil {
		r.Warnf(n, `this is not checked, because it inherits "match: anything"; to check it, write it under %q beside "config: {match: exact}"`, key)
	}
	return options.Match == suite.MatchAnything
}

func (r reader) fileChannel(n *document.Node, options document.Options) (channel suite.FileChannel) {
	files := n
	if n.Kind == document.Map {
		r.Map(n, fileChannelShape)
		options = r.Options(n.Get("config"), document.FileOptionsShape, options)
		channel.Custom = r.optionalCheck(n, fileChannelShape)
		files = r.Need(n, fileChannelShape, "content", "data")
	}
	channel.Options = options.TextOptions
	if r.choose(n, "content", "data") == "content" {
		path := r.Path(r.Need(n, fileChannelShape, "location"))
		channel.Expected = []suite.File{{Path: path, Content: suite.Content{Source: r.Path(files)}}}
	} else {
		channel.Expected = document.Each(r.Reader, files, func(n *document.Node) suite.File { return r.file(n, "path", "content") })
	}
	return channel
}

// optionalCheck returns the custom check of a text or file channel, or nil for the built-in oracle.
func (r reader) optionalCheck(n *document.Node, shape document.Shape) *suite.CustomCheck {
	if r.Choice(n.Get("oracle"), "builtin", "custom_check") == "custom_check" {
		return r.customCheck(n, shape)
	}
	r.Unused(n, `without "oracle: custom_check"`, checkKeys...)
	return nil
}

func (r reader) customCheck(n *document.Node, shape document.Shape) *suite.CustomCheck {
	return &suite.CustomCheck{
		Function:  r.Function(n, shape),
		Arguments: document.Each(r.Reader, n.Get("arguments"), r.value),
		Languages: document.Each(r.Reader, n.Get("languages"), r.Language),
	}
}

func (r reader) valueChannel(n *document.Node, options document.Options) suite.ValueChannel {
	isOracle := n != nil && n.Tag == "!oracle"
	if isOracle {
		options = r.Options(n.Get("config"), document.ValueOptionsShape, options)
	}
	if hasCheck := isOracle && n.Get("oracle") != nil && !n.Get("oracle").IsWord("builtin"); !hasCheck && r.unchecked(n, "value", options) {
		return suite.ValueChannel{Expect: suite.Ignored}
	}
	channel := r.expectedValue(n)
	if channel.Options = options.TextOptions; options.Match == suite.MatchRegex && channel.Custom == nil {
		for node := range channel.Value.All() {
			if node.Type.Basic() == expr.Text {
				r.CheckPattern(n, node.Text, channel.Options)
			}
		}
	}
	return channel
}

func (r reader) expectedValue(n *document.Node) suite.ValueChannel {
	if n == nil || n.Kind == document.Null {
		return suite.ValueChannel{}
	}
	channel := suite.ValueChannel{Expect: suite.Checked}
	oracle := n.Get("oracle")
	if n.Tag != "!oracle" {
		if oracle.IsWord("custom_check") || oracle.IsWord("specific_check") {
			r.Warnf(n, `this map is itself the expected value; did you mean "return: !oracle"?`)
		}
		channel.Value = r.value(n)
		return channel
	}
	switch r.Choice(oracle, "builtin", "custom_check", "specific_check") {
	case "", "builtin":
		r.Map(n, builtinShape)
		channel.Value = r.value(r.Need(n, builtinShape, "value"))
	case "custom_check":
		r.Map(n, customShape)
		channel.Value = r.value(r.Need(n, customShape, "value"))
		channel.Custom = r.customCheck(n, customShape)
	case "specific_check":
		r.Map(n, specificShape)
		channel.Specific = r.SpecificChecks(r.Need(n, specificShape, "functions"), n.Get("arguments"))
	}
	return channel
}

func (r reader) exception(n *document.Node) suite.ExceptionChannel {
	if n == nil {
		return suite.ExceptionChannel{}
	}
	channel, message := suite.ExceptionChannel{Expect: suite.Checked}, n
	if n.Kind == document.Map {
		r.Map(n, exceptionShape)
		r.Need(n, exceptionShape, "message", "types")
		channel.Types = document.ForSomeLanguage(r.Reader, n.Get("types"), r.Text)
		message = n.Get("message")
	} else {
		r.doubtMessage(n)
	}
	if message != nil {
		channel.Message = new(r.Text(message))
	}
	return channel
}
