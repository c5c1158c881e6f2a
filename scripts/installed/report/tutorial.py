"""The tutorial: a series of questions, each answered from the results.

Each question is a function that yields its section, or nothing if the results cannot answer it.
"""

from . import tutorial_advice as advice
from . import tutorial_on_stack as on_stack
from . import tutorial_on_time as on_time
from .results import Results
from .section import Section


def tutorial_for(results: Results) -> list[Section]:
    example = results.tutorial_function
    sections = [*on_stack.strategies(results, example),
                *on_stack.frames(results, example),
                *on_stack.depth(results, example),
                *on_stack.jump(results, example)]
    for function in results.functions:
        if function.gallery:
            sections += on_stack.lost_tail_calls(results, function)
    sections += on_time.costs(results, example)
    sections += on_time.cost_of_depth(results, example)
    for function in results.functions:
        sections += on_time.algorithm(results, function)
    for function in results.functions:
        if function.heading:
            sections += on_stack.own_question(results, function)
    sections += on_stack.languages(results)
    sections += advice.choice(results, example)
    return sections
