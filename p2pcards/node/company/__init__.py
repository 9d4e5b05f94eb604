"""The people at the table: who is there, and what they say."""
