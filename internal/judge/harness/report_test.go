package harness

import (
	"encoding/json"
	"strings"
	"testing"
)

// reports maps what a harness may send to the value that it stands for, or to "" if it must be refused.
var reports = map[string]string{
	`["bigint","-123456789012345678901234567890"]`: `["bigint","-123456789012345678901234567890"]`,
	`["integer","1e+21"]`:                          `["integer","1e+21"]`,
	`["real","5"]`:                                 `["real","5.0"]`,
	`["real","-Infinity"]`:                         `["real","-inf"]`,
	`["real","1.0E-5"]`:                            `["real","1e-05"]`,
	`["object",[["text","k"],["null","null"]]]`:    `["object",[["text","k"],["null",""]]]`,
	`["integer","1.5"]`:                            "",
	`["boolean","yes"]`:                            "",
	`["map",[["text","key alone"]]]`:               "",
	`["text",["text"]]`:                            "",
	`["list","text"]`:                              "",
	`["no such type","1"]`:                         "",
	`[ "list" , [ ["text","a\"\u00e9"] ] ]`:        `["list",[["text","a\"é"]]]`,
	`["list",[` + strings.Repeat(`["set",[]],`, 999) + `["set",[]]]]`: "",
	`null`: "",

	strings.Repeat(`["list",[`, maxDepth+2) + strings.Repeat(`]]`, maxDepth+2): "",
}

func valueReport(value string) []byte { return []byte(`{"event":"value","value":` + value + "}\n") }

func TestValuesAreCheckedAndSpelledOneWay(t *testing.T) {
	for sent, want := range reports {
		r, _, err := nextReport(valueReport(sent), 1000)
		var got []byte
		if err == nil {
			got, _ = json.Marshal(EncodeValue(r.Value.value))
		}
		if string(got) != want {
			t.Errorf("%.60s gives %s (%v), want %q", sent, got, err, want)
		}
	}
}

func TestTextIsAwaitedWhole(t *testing.T) {
	const sent = `{"event":"value","bytes":4}` + "\na\né"
	for end := range len(sent) {
		if _, size, err := nextReport([]byte(sent[:end]), 1000); size != 0 || err != nil {
			t.Errorf("%q is taken for a report (%v)", sent[:end], err)
		}
	}
	if r, size, err := nextReport([]byte(sent+"{"), 1000); size != len(sent) || err != nil || r.Value.value.Text != "a\né" {
		t.Errorf("got %d bytes, %v", size, err)
	}
}

func FuzzReport(f *testing.F) {
	for sent := range reports {
		f.Add(valueReport(sent))
	}
	f.Add([]byte(`{"event":"value","bytes":-1}` + "\n"))
	f.Add([]byte(`{"event":"exception","type":"E","message":"m"}` + "\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, size, err := nextReport(data, 1000)
		if size > len(data) {
			t.Fatalf("took %d of %d bytes", size, len(data))
		}
		if err != nil || size == 0 || r.Event != "value" {
			return
		}
		once, _ := json.Marshal(EncodeValue(r.Value.value))
		again, _, err := nextReport(valueReport(string(once)), 1000)
		if err != nil {
			t.Fatalf("%s does not read back: %v", once, err)
		}
		if twice, _ := json.Marshal(EncodeValue(again.Value.value)); string(twice) != string(once) {
			t.Fatalf("%s reads back as %s", once, twice)
		}
	})
}
