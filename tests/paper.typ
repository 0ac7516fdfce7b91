// A small paper with a known structure: two columns, a running head, three levels, lists, a table and a footnote.
#set page(paper: "a4", columns: 2, numbering: "1", header: text(8pt)[Journal of Garden Studies #h(1fr) Volume 12])
#set text(10pt, hyphenate: true)
#set par(justify: true, first-line-indent: 1.2em, spacing: 0.65em)
#set heading(numbering: "1.1")
#show figure: set block(spacing: 1.5em)

#place(top + center, float: true, scope: "parent", clearance: 2em)[
  #text(19pt, weight: "bold")[How Hedges Shelter Vegetable Gardens]

  #v(1em)
  Department of Horticulture
]

#let filler(count) = for index in range(count) [
  The beds nearest to the hedge stayed warmer through the night, and their soil held its moisture for longer than
  that of the open field. We measured each of them at dawn and again at dusk, with the same instruments throughout.
  Differences between neighbouring beds were small, although they grew steadily as the season went on.

]

= Introduction
Wind dries the soil and cools the leaves of young plants, so gardeners have long planted hedges to slow it
down.#footnote[Walls do the same, at a greater cost.] This paper asks how far that shelter reaches.

#filler(5)

= Methods
== Choice of sites
We looked for gardens that met three conditions:

- The hedge is at least ten years old.
- The beds are of two kinds:
  - raised beds with wooden sides, and
  - flat beds that are dug by hand.
- No building stands within fifty metres.

#filler(4)

== Instruments
#filler(3)

=== Wind gauges
#filler(4)

=== Soil probes
#filler(4)

= Results
#filler(2)

#figure(
  table(columns: 3, [*Distance*], [*Wind*], [*Yield*], [2 m], [1.4], [310], [6 m], [2.9], [285], [12 m], [4.1], [240]),
  caption: [Wind speed and yield at three distances.],
)

#filler(12)

= Conclusion
#filler(2)
