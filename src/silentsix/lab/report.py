"""A simulation or a tournament as one HTML page that loads nothing from elsewhere."""

from html import escape

from silentsix.lab.results import Outcome, grids, headline
from silentsix.lab.tournament import Entrant, Standings

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Silent Six {kind}</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; color: #222; max-width: 64rem; margin: 2rem auto;
  padding: 0 1rem; }}
.grid {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
  gap: 0 2rem; align-items: start; }}
table {{ border-collapse: collapse; margin-bottom: 1rem; font-variant-numeric: tabular-nums; }}
th, td {{ text-align: left; padding: .2rem 1rem .2rem 0; border-bottom: 1px solid #ddd; }}
h2 {{ margin-bottom: 0; }}
p {{ margin-top: 0; }}
img {{ width: 100%; }}
.wide {{ overflow-x: auto; }}
.cross {{ font-size: .8rem; }}
.cross td, .cross th {{ padding: .15rem .3rem; text-align: center; }}
.cross th[scope=row] {{ text-align: left; white-space: nowrap; position: sticky; left: 0;
  background: #fff; }}
li, td {{ overflow-wrap: break-word; }}
</style>
<main>
<h1>Silent Six {kind}</h1>
<p>{headline}</p>
{body}
</main>
</html>
"""


def simulation_page(outcome: Outcome, matches: Outcome) -> str:
    """`matches` is a run with a target, which may be `outcome` itself."""
    from silentsix.lab.plots import plots  # Needs matplotlib, as a tournament's page does not.

    tables = [f'<div class="wide">{grid.html()}</div>' for grid in grids(outcome)]
    parts = "\n".join([*tables, *plots(outcome, matches)])
    body = f'<div class="grid">\n{parts}\n</div>'
    return _PAGE.format(kind="simulation", headline=escape(headline(outcome)), body=body)


def tournament_page(standings: Standings) -> str:
    ranked = standings.ranked()
    faults = "".join(
        f"<li><b><bdi>{escape(each.entrant.name)}</bdi></b> {escape(each.fault.words)}</li>"
        for each in ranked
        if each.fault
    )
    parts = [
        f'<div class="wide">{standings.grid().html()}</div>',
        f"<h2>First faults</h2><ul>{faults}</ul>" if faults else "",
        "<h2>Each against each</h2><p>The percentage that each row won against each column.</p>",
        f'<div class="wide">{_cross_table(standings, [each.entrant for each in ranked])}</div>',
    ]
    body = "\n".join(parts)
    return _PAGE.format(kind="tournament", headline=escape(standings.headline()), body=body)


def _cross_table(standings: Standings, bots: list[Entrant]) -> str:
    def cell(bot: Entrant, other: Entrant) -> str:
        if not (found := standings.between(bot, other)):
            return "<td></td>"
        rate = found[0].tally.win_rate(found[1])
        # Blue and orange, which most people can tell apart.
        shade = f"rgb({'74 134 197' if rate > 0.5 else '230 140 50'} / {abs(rate - 0.5) * 1.6:.2f})"
        title = escape(f"{bot.name} against {other.name}")
        return f'<td style="background:{shade}" title="{title}">{rate * 100:.0f}</td>'

    heads = "".join(f'<th scope="col">{number}</th>' for number in range(1, len(bots) + 1))
    rows = "\n".join(
        f'<tr><th scope="row">{number}. <bdi>{escape(bot.name)}</bdi></th>'
        f"{''.join(cell(bot, other) for other in bots)}</tr>"
        for number, bot in enumerate(bots, 1)
    )
    return f'<table class="cross"><tr><td></td>{heads}</tr>\n{rows}</table>'
