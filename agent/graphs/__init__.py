"""The graphs: the only LangGraph code."""
