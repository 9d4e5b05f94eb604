"""Who is awaited, who wishes what, and what this laptop may sign."""
