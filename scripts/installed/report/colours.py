"""A strategy's colour, which is the same in every figure."""

from .results import Function, Results

# Only a strategy that overflows gets a red or an orange. Every line and dot is named too, so no
# figure depends on telling two colours apart.
OVERFLOWING = ["#c8401a", "#8f1d21", "#d98200", "#d1495b", "#a3570f"]
OTHERS = ["#0072b2", "#00876c", "#6a4c9c", "#1c1c1c", "#2f9bd0", "#4d7c0f", "#23408e", "#0e8a9a",
          "#8a6bbe", "#56616b", "#14532d", "#4f63d2"]


def colour_of(results: Results, function: Function, name: str) -> str:
    def overflowing(each: Function) -> set[str]:
        return {r["strategy"] for r in results.select(
            "threshold", each.name, build=results.main_build, verdict="overflows")}

    overflows = name in overflowing(function)
    alike = list(dict.fromkeys(s.name for each in [results.headline, *results.functions]
                               for names in [overflowing(each)] for s in each.strategies
                               if (s.name in names) == overflows))
    palette = OVERFLOWING if overflows else OTHERS
    return palette[alike.index(name) % len(palette)]
