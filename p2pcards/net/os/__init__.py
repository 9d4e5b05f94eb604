"""The one seam to the operating system: adapters, sockets and mDNS."""
