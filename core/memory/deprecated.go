package memory

// Context is the old name of Block.
//
// Deprecated: use Block.
type Context = Block

// Moment is the old name of InjectRequest.
//
// Deprecated: use InjectRequest.
type Moment = InjectRequest
