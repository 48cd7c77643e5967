package session

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
)

// streamEvent is one event of a streamed reply. Its data is JSON.
type streamEvent struct{ name, data string }

const messageFormat = `{"id":"msg_probe%d","type":"message","role":"assistant","model":%s,%s,` +
	`"usage":{"input_tokens":1,"output_tokens":1}}`

func (r scriptedReply) events(id int, model string, fill *strings.Replacer) (events []streamEvent) {
	add := func(name, fields string) {
		events = append(events, streamEvent{name, fmt.Sprintf(`{"type":%q%s}`, name, fields)})
	}
	addBlock := func(index int, start, delta string) {
		add("content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, index, start))
		add("content_block_delta", fmt.Sprintf(`,"index":%d,"delta":%s`, index, delta))
		add("content_block_stop", fmt.Sprintf(`,"index":%d`, index))
	}
	add("message_start", `,"message":`+fmt.Sprintf(messageFormat, id, JSON(model), `"content":[]`))
	stop := `"tool_use"`
	for i, call := range r.calls {
		addBlock(i, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%s,"input":{}}`, call.ID, JSON(call.Tool)),
			fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, JSON(fill.Replace(string(call.Input)))))
	}
	switch {
	case r.Refusal != "":
		stop = fmt.Sprintf(`"refusal","stop_details":{"type":"refusal","category":%s}`, JSON(r.Refusal))
	case len(r.calls) == 0:
		stop = `"end_turn"`
		addBlock(0, `{"type":"text","text":""}`, fmt.Sprintf(`{"type":"text_delta","text":%s}`, JSON(cmp.Or(r.Text, "done"))))
	}
	add("message_delta", `,"delta":{"stop_reason":`+stop+`},"usage":{"output_tokens":1}`)
	add("message_stop", "")
	return events
}

// writeWhole answers a request that is not streamed, such as a provider's check that a model is available.
func writeWhole(w http.ResponseWriter, id int, model string) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, messageFormat, id, JSON(model),
		`"content":[{"type":"text","text":"done"}],"stop_reason":"end_turn"`)
}

func writeServerEvents(w http.ResponseWriter, events []streamEvent) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event.name, event.data)
	}
}

// awsHeaders is each header's name and its value, each after its length. The 7 between them marks a string.
const awsHeaders = "\x0b:event-type\x07\x00\x05chunk" + "\x0d:content-type\x07\x00\x10application/json" +
	"\x0d:message-type\x07\x00\x05event"

// writeAWSEvents frames each event as Bedrock does: two lengths, a checksum, the headers, the payload, a checksum.
func writeAWSEvents(w http.ResponseWriter, events []streamEvent) {
	w.Header().Set("Content-Type", "application/vnd.amazon.eventstream")
	for _, event := range events {
		body := awsHeaders + fmt.Sprintf(`{"bytes":%s}`, JSON([]byte(event.data)))
		frame := binary.BigEndian.AppendUint32(nil, uint32(len(body)+16))
		frame = binary.BigEndian.AppendUint32(frame, uint32(len(awsHeaders)))
		frame = append(binary.BigEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame)), body...)
		_, _ = w.Write(binary.BigEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame)))
	}
}
