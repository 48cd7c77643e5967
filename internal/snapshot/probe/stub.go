package probe

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// Call is a tool call that the stub makes in its first reply.
type Call struct {
	Tool  string
	Input json.RawMessage
}

// request is the part of a Messages API request that the probe reads.
type request struct {
	Model        string `json:"model"`
	OutputConfig struct {
		Effort string `json:"effort"`
	} `json:"output_config"`
	System   content `json:"system"`
	Messages []struct {
		Content content `json:"content"`
	} `json:"messages"`
	Tools []struct {
		Name   string `json:"name"`
		Schema struct {
			Properties map[string]struct {
				Enum []json.RawMessage `json:"enum"`
			} `json:"properties"`
		} `json:"input_schema"`
	} `json:"tools"`
}

// content is a string or a list of blocks.
type content []block

type block struct {
	Type    string  `json:"type"`
	Text    string  `json:"text"`
	Content content `json:"content"`
	IsError bool    `json:"is_error"`
	CallID  string  `json:"tool_use_id"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]block)(c))
}

func (c content) text() string {
	var out strings.Builder
	for _, b := range c {
		out.WriteString(b.Text)
	}
	return out.String()
}

const (
	maxRequests    = 200
	maxRequestSize = 32 << 20
)

// stub plays the Messages API on loopback. It is also the build's proxy, and refuses everything else.
type stub struct {
	url    string
	server *http.Server
	calls  []Call

	mutex    sync.Mutex
	requests []request
	called   bool
}

func startStub(calls []Call) (*stub, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("listen on loopback: %w", err)
	}
	s := &stub{url: "http://" + listener.Addr().String(), calls: calls}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

// stop returns the requests that the stub was sent.
func (s *stub) stop() []request {
	_ = s.server.Close()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests
}

func (s *stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/messages" || "http://"+r.Host != s.url {
		http.Error(w, "the probe refuses everything but its own stub", http.StatusForbidden)
		return
	}
	var body request
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestSize)).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mutex.Lock()
	var calls []Call
	if !s.called && len(body.Tools) > 0 {
		calls, s.called = s.calls, true
	}
	if len(s.requests) < maxRequests {
		s.requests = append(s.requests, body)
	}
	id := len(s.requests)
	s.mutex.Unlock()
	reply(w, id, body.Model, calls)
}

func callID(index int) string { return fmt.Sprintf("toolu_probe%d", index) }

func reply(w http.ResponseWriter, id int, model string, calls []Call) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(name, fields string) {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", name, name, fields)
	}
	contentBlock := func(index int, start, delta string) {
		event("content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, index, start))
		event("content_block_delta", fmt.Sprintf(`,"index":%d,"delta":%s`, index, delta))
		event("content_block_stop", fmt.Sprintf(`,"index":%d`, index))
	}
	event("message_start", fmt.Sprintf(`,"message":{"id":"msg_probe%d","type":"message","role":"assistant","model":%s,"content":[],`+
		`"usage":{"input_tokens":1,"output_tokens":1}}`, id, quote(model)))
	reason := "tool_use"
	for i, call := range calls {
		contentBlock(i, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%s,"input":{}}`, callID(i), quote(call.Tool)),
			fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quote(string(call.Input))))
	}
	if len(calls) == 0 {
		reason = "end_turn"
		contentBlock(0, `{"type":"text","text":""}`, `{"type":"text_delta","text":"done"}`)
	}
	event("message_delta", fmt.Sprintf(`,"delta":{"stop_reason":%q},"usage":{"output_tokens":1}`, reason))
	event("message_stop", "")
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return quoted
}
