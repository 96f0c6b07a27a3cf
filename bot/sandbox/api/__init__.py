"""The Web API. A method is a function from a `Call` to the fields of its answer, and runs with the lock held."""
