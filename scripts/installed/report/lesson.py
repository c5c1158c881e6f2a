"""The textbook's report: a series of questions, each answered from the results.

A question that the results cannot answer is left out.
"""

from .lesson_on_stack import depth, frames, jump, languages, lost, own_question, strategies
from .lesson_on_time import algorithm, choice, cost_of_depth, costs
from .results import Results
from .section import Section


def lesson_for(results: Results) -> list[Section]:
    main, functions = results.headline, results.functions
    return [*strategies(results, main), *frames(results, main), *depth(results, main),
            *jump(results, main), *(s for f in functions if f.gallery for s in lost(results, f)),
            *costs(results, main), *cost_of_depth(results, main),
            *(s for f in functions for s in algorithm(results, f)),
            *(s for f in functions if f.heading for s in own_question(results, f)),
            *languages(results), *choice(results, main)]
