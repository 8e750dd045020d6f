"""Games as text: reading what people write, working out who held what, and writing it back."""
