"""The life of a request, whatever it asks for.

draft → pending → decided → approved | rejected | failed
        pending → offered → decided
        pending | offered → withdrawn | expired | failed
"""
