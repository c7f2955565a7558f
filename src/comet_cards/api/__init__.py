"""The application's calls as requests and answers, with no framework. Both hosts answer the pages through this."""
