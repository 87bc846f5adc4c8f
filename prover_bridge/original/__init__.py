"""The original LangPro (Lasha Abzianidze, Prolog) as a back end. The user supplies it."""
