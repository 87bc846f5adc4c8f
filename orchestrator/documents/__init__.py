"""The document commands, and the reading, splitting and retrieval that they share."""
