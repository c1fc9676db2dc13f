package arm

// A Hook is a function that is called each time an instruction in flash is about to run.
// Nothing comes between the two, not even an interrupt or the end of a Run. The function
// may look at the processor and call StopAt, but must change nothing else.
type Hook struct {
	Address uint32
	Call    func()
}

// SetHooks replaces the hooks, which are no part of a snapshot. Call it between runs.
func (c *CPU) SetHooks(hooks ...Hook) {
	c.hooks = hooks
	c.dropTraces()
}

func (c *CPU) hookAt(addr uint32) *Hook {
	for i := range c.hooks {
		if c.hooks[i].Address == addr {
			return &c.hooks[i]
		}
	}
	return nil
}

// callHook calls the next instruction's hook once, though an op may leave that instruction to CPU.step.
func (c *CPU) callHook() {
	if h := c.hookAt(c.pc); h != nil && c.hooked != c.instructions+1 {
		c.hooked = c.instructions + 1
		h.Call()
	}
}
