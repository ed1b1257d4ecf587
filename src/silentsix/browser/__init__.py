"""The app's host: it runs in a browser's worker under Pyodide, and keeps its games in IndexedDB."""
