package feedback

// command is one of Dodona's JSON lines. Dodona refuses nulls and fields that
// a command does not have, so every field is left out unless set.
type command struct {
	Command     string   `json:"command"`
	Title       *string  `json:"title,omitempty"`
	Hidden      bool     `json:"hidden,omitempty"`
	Permission  string   `json:"permission,omitempty"`
	Description *message `json:"description,omitempty"`
	Message     *message `json:"message,omitempty"`
	Expected    *string  `json:"expected,omitempty"`
	Channel     string   `json:"channel,omitempty"`
	Generated   *string  `json:"generated,omitempty"`
	Status      *status  `json:"status,omitempty"`
	Accepted    *bool    `json:"accepted,omitempty"`
	Data        *replay  `json:"data,omitempty"`
	Row         *int     `json:"row,omitempty"`
	Column      *int     `json:"column,omitempty"`
	Rows        int      `json:"rows,omitempty"`
	Columns     int      `json:"columns,omitempty"`
	Text        *string  `json:"text,omitempty"`
	Type        string   `json:"type,omitempty"`
	ExternalURL string   `json:"externalUrl,omitempty"`
}

type message struct {
	Description string `json:"description"`
	Format      string `json:"format"`
	Permission  string `json:"permission,omitempty"`
}

type status struct {
	Enum  string `json:"enum"`
	Human string `json:"human,omitempty"`
}

type replay struct {
	Statements string `json:"statements,omitempty"`
	Stdin      string `json:"stdin,omitempty"`
}
