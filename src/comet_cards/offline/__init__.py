"""The host of the static site: the application in one Web Worker under Pyodide, and its jobs in another.

Its other half is in `pages/js/offline/`.
"""
