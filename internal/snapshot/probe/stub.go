package probe

import (
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"sync"
	"time"
)

const maxRequestSize = 32 << 20

// stub plays the Messages API on loopback. It is also the build's proxy, and refuses everything else.
type stub struct {
	url    string
	server *http.Server

	mutex   sync.Mutex
	replies int
	step    int
	calls   []Call
	// first is the session's own first request in this step.
	first     Request
	subagents map[string]Subagent
}

func startStub() (*stub, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("listen on loopback: %w", err)
	}
	s := &stub{url: "http://" + listener.Addr().String(), subagents: map[string]Subagent{}}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

func (s *stub) stop() { _ = s.server.Close() }

// expect begins a step, whose first request gets the calls as its reply.
func (s *stub) expect(step int, calls []Call) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.step, s.calls, s.first = step, calls, Request{}
}

func (s *stub) sent() Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.first
}

func (s *stub) subagentsSeen() map[string]Subagent {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.subagents)
}

func (s *stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/messages" || "http://"+r.Host != s.url {
		http.Error(w, "the probe refuses everything but its own stub", http.StatusForbidden)
		return
	}
	var body apiRequest
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestSize)).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	name := body.subagentName()
	s.mutex.Lock()
	var calls []Call
	_, known := s.subagents[name]
	switch {
	case name != "" && !known:
		s.subagents[name] = body.subagent()
	case name == "" && len(body.Tools) > 0 && s.first.Model == "":
		s.first, calls = body.summary(), s.calls
	}
	s.replies++
	id, step := s.replies, s.step
	s.mutex.Unlock()
	reply(w, id, step, body.Model, calls)
}

func callID(step, index int) string { return fmt.Sprintf("toolu_probe%d_%d", step, index) }

func reply(w http.ResponseWriter, id, step int, model string, calls []Call) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(name, fields string) {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", name, name, fields)
	}
	contentBlock := func(index int, start, delta string) {
		event("content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, index, start))
		event("content_block_delta", fmt.Sprintf(`,"index":%d,"delta":%s`, index, delta))
		event("content_block_stop", fmt.Sprintf(`,"index":%d`, index))
	}
	event("message_start", fmt.Sprintf(`,"message":{"id":"msg_probe%d","type":"message","role":"assistant",`+
		`"model":%s,"content":[],"usage":{"input_tokens":1,"output_tokens":1}}`, id, quote(model)))
	reason := "tool_use"
	for i, call := range calls {
		contentBlock(i, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%s,"input":{}}`, callID(step, i), quote(call.Tool)),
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
