"""What views ask of the prover: explanations of its rules, and a way to close an open proof."""



def explanation(name):
    return ""


def rule_explanations():
    return {}


def suggested_command(story):
    return None


def tptp_text(proof, index):
    return ""
