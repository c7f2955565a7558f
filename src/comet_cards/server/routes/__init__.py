"""The routes that the pages call. Apart from `/healthz` they are internal, and may change in any release."""
