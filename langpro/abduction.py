def explanations(meanings, links, steps):
    return []


def closing_relations(meanings, links, steps):
    return []
