package memory

// DistillerTest is the outcome of one small call that tests a model.
type DistillerTest struct {
	Endpoint string  `json:"endpoint"`
	Answer   string  `json:"answer,omitempty"` // what the model said, if the call worked
	Seconds  float64 `json:"seconds"`
	Usage    Usage   `json:"usage"`

	Fault   string `json:"fault,omitempty"`   // the same in every language
	Problem string `json:"problem,omitempty"` // the fault's cause and remedy
	Message string `json:"message,omitempty"` // the provider's own words about it, without credentials
}
