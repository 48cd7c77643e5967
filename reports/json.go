package reports

import "encoding/json"

// JSON renders the whole report, with nothing collapsed or cut short.
func (r Report) JSON() (string, error) {
	if r.Results == nil {
		r.Results = []Result{}
	}
	data, err := json.MarshalIndent(r, "", "  ")
	return string(data) + "\n", err
}
