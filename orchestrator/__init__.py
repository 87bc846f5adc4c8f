"""The propose-prove-criticise loop, and the commands built on it."""
