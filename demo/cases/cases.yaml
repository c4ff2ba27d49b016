# The demo's cases, for `arc skills test demo/cases --small-model`. A model wrote and labelled them.
# The numbers are computed from demo/data. Every third case is held out: do not tune to those.
version: 1
app: app.ts
expect:
  grounded: true
  # The agents' own prompts name these.
  known: [Montevideo, PNG, PDF]
cases:
  - request: Where is Palacio Salvo?
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Palacio Salvo, /marked/]
  - request: I'm looking for the Mercado del Puerto
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Mercado del Puerto, /marked/]
  - request: Can you show me Torre Ejecutiva on the map?
    tags: [places, held-out]
    expect:
      calls: [{ tool: find_place }]
      contains: [Torre Ejecutiva, /marked/]
  - request: ¿Dónde queda la Biblioteca Nacional?
    tags: [places, spanish]
    expect:
      calls: [{ tool: find_place }]
      contains: [Biblioteca Nacional, /marked/]
  - request: find the corner of 18 de Julio and Ejido
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Ejido, /marked/]
  - request: put a pin on estadio centenario pls
    tags: [places, held-out]
    expect:
      calls: [{ tool: find_place }]
      contains: [Estadio Centenario, /marked/]
  - request: Where can I find Hogwarts Castle?
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: /no place|not f/i
  - request: Zoom out a bit
    tags: [places]
    expect:
      calls: [{ tool: goToZoom, args: { by: { any-of: [-1, -2, -3] } } }]
  - request: Mostrame el Palacio Taranco
    tags: [places, spanish, held-out]
    expect:
      calls: [{ tool: find_place }]
      contains: [Palacio Taranco, /marked/]
  - request: I can't read the street names, get closer
    tags: [places]
    expect:
      calls: [{ tool: goToZoom, args: { by: { any-of: [1, 2, 3] } } }]
  - name: Take me to Plaza Zabala → And Hospital Británico?
    tags: [places, follow-up]
    turns:
      - request: Take me to Plaza Zabala
        expect:
          calls: [{ tool: find_place }]
          contains: [Plaza Zabala, /marked/]
      - request: And Hospital Británico?
        expect:
          calls: [{ tool: find_place }]
          contains: [Hospital Británico, /marked/]
  - request: Where is the Sagrada Familia of Barcelona?
    tags: [places, held-out]
    expect:
      calls: [{ tool: find_place }]
      contains: /no place|not f/i

  - request: Which pharmacies are within a 5-minute walk of Plaza Independencia?
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: pharmacy, place: /Independencia/i, minutes: 5, mode: walk },
          },
        ]
      contains: { any-of: [8, San Antonio] }
  - request: I'm at Teatro Solís. Any cafes I could walk to in 5 minutes?
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: cafe, place: /Sol.s/i, minutes: 5, mode: walk },
          },
        ]
      contains: { any-of: [5, Don Peperone] }
  - request: What banks can I get to on foot in 4 minutes from Plaza Zabala?
    tags: [service-areas, held-out]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: bank, place: /Zabala/i, minutes: 4, mode: walk },
          },
        ]
      contains: { any-of: [6, HSBC] }
  - request: How many restaurants are within a 6 minute walk of Mercado del Puerto?
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: restaurant, place: /Puerto/i, minutes: 6, mode: walk },
          },
        ]
      contains: 7
  - request: ¿Qué farmacias hay a 10 minutos caminando del Palacio Legislativo?
    tags: [service-areas, spanish]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: pharmacy, place: /Legislativo/i, minutes: 10, mode: walk },
          },
        ]
      contains: { any-of: [7, Ferrero] }
  - request: hospitals no more than 5 minutes by car from Palacio Salvo
    tags: [service-areas, held-out]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: hospital, place: /Salvo/i, minutes: 5, mode: drive },
          },
        ]
      contains: { any-of: [3, Sanatorio "Luis Pedro Lenguas"] }
  - request: Is there a cinema less than 3 minutes on foot from Hospital Maciel?
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: cinema, place: /Maciel/i, minutes: 3, mode: walk },
          },
        ]
      contains: /\b(no|none|not|ningun[oa]?)\b|n't/i
  - request: How far can I get in 10 minutes walking from Plaza Zabala?
    tags: [service-areas]
    expect:
      calls: [{ tool: draw_service_areas, args: { place: /Zabala/i, minutes: [10], mode: walk } }]
  - request: Draw the 5 and 10 minute walking zones around Teatro Solís
    tags: [service-areas, held-out]
    expect:
      calls: [{ tool: draw_service_areas, args: { place: /Sol.s/i, minutes: [5, 10], mode: walk } }]
  - request: Show me the 3-minute drive-time polygon for Hospital Británico
    tags: [service-areas]
    expect:
      calls:
        [{ tool: draw_service_areas, args: { place: /Brit.nico/i, minutes: [3], mode: drive } }]
  - name: Find bars within a 5-minute walk of Palacio Salvo → What about banks?
    tags: [service-areas, follow-up]
    turns:
      - request: Find bars within a 5-minute walk of Palacio Salvo
        expect:
          calls:
            [
              {
                tool: find_places_within,
                args: { kind: bar, place: /Salvo/i, minutes: 5, mode: walk },
              },
            ]
          contains: /\b(no|none|not|ningun[oa]?)\b|n't/i
      - request: What about banks?
        expect:
          calls:
            [
              {
                tool: find_places_within,
                args: { kind: bank, place: /Salvo/i, minutes: 5, mode: walk },
              },
            ]
          contains: { any-of: [6, BROU Agencia CONVENCIÓN] }
  - name: List the museums a 5 minute walk from Plaza Zabala → Make it 10 minutes
    tags: [service-areas, follow-up, held-out]
    turns:
      - request: List the museums a 5 minute walk from Plaza Zabala
        expect:
          calls:
            [
              {
                tool: find_places_within,
                args: { kind: museum, place: /Zabala/i, minutes: 5, mode: walk },
              },
            ]
          contains: { any-of: [5, Casa de Giuseppe Garibaldi] }
      - request: Make it 10 minutes
        expect:
          calls:
            [
              {
                tool: find_places_within,
                args: { kind: museum, place: /Zabala/i, minutes: 10, mode: walk },
              },
            ]
          contains: { any-of: [13, Casa de Giuseppe Garibaldi] }
  - request: ¿Hasta dónde llego caminando 15 minutos desde el Palacio Salvo?
    tags: [service-areas, spanish]
    expect:
      calls: [{ tool: draw_service_areas, args: { place: /Salvo/i, minutes: [15], mode: walk } }]
  - request: Which schools are within a 10-minute walk of the Louvre Pyramid?
    tags: [service-areas]
    expect:
      contains: /no place|not (be )?f|not located|n't|unable|no results/i
  - request: Busco un hotel a menos de 5 minutos a pie de la Plaza Independencia
    tags: [service-areas, spanish, held-out]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: hotel, place: /Independencia/i, minutes: 5, mode: walk },
          },
        ]
      contains: { any-of: [5, Radisson Montevideo Victoria Plaza Hotel] }

  - request: How do I get from Plaza Independencia to Mercado del Puerto on foot?
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Independencia/i, to: /Puerto/i, mode: walk } }]
      contains: 18
  - request: I need to drive from Hospital Maciel to Estadio Centenario
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Maciel/i, to: /Centenario/i, mode: drive } }]
      contains: 14
  - request: What's the best way to walk from Palacio Salvo to the Biblioteca Nacional?
    tags: [directions, held-out]
    expect:
      calls: [{ tool: get_directions, args: { from: /Salvo/i, to: /Nacional/i, mode: walk } }]
      contains: 25
  - request: ¿Cómo voy en auto del Teatro Solís al Palacio Legislativo?
    tags: [directions, spanish]
    expect:
      calls: [{ tool: get_directions, args: { from: /Sol.s/i, to: /Legislativo/i, mode: drive } }]
      contains: 7
  - request: How long does it take to walk to Plaza Zabala from Torre Ejecutiva?
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Ejecutiva/i, to: /Zabala/i, mode: walk } }]
      contains: 12
  - request: Route by car from Palacio Legislativo to Hospital Británico, please
    tags: [directions, held-out]
    expect:
      calls:
        [{ tool: get_directions, args: { from: /Legislativo/i, to: /Brit.nico/i, mode: drive } }]
      contains: 8
  - name: Walking directions from Teatro Solís to Palacio Legislativo → And by car?
    tags: [directions, follow-up]
    turns:
      - request: Walking directions from Teatro Solís to Palacio Legislativo
        expect:
          calls:
            [{ tool: get_directions, args: { from: /Sol.s/i, to: /Legislativo/i, mode: walk } }]
          contains: 31
      - request: And by car?
        expect:
          calls:
            [{ tool: get_directions, args: { from: /Sol.s/i, to: /Legislativo/i, mode: drive } }]
          contains: 7
  - name: Locate Palacio Taranco → How do I walk from there to Teatro Solís?
    tags: [directions, follow-up]
    turns:
      - request: Locate Palacio Taranco
        expect:
          calls: [{ tool: find_place }]
          contains: [Palacio Taranco, /marked/]
      - request: How do I walk from there to Teatro Solís?
        expect:
          calls: [{ tool: get_directions, args: { to: /sol.s/i, mode: walk } }]
          contains: [/from Palacio Taranco/, 11]
  - request: Quiero ir caminando de la Plaza Zabala al Palacio Salvo
    tags: [directions, spanish, held-out]
    expect:
      calls: [{ tool: get_directions, args: { from: /Zabala/i, to: /Salvo/i, mode: walk } }]
      contains: 14

  - request: There's a huge pothole in front of Teatro Solís
    tags: [maintenance]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Sol.s/i, category: pavement } }]
  - request: The bins at Plaza Zabala are overflowing, can someone come?
    tags: [maintenance]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Zabala/i, category: waste } }]
  - request: A street lamp isn't working at Plaza Independencia
    tags: [maintenance, held-out]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Independencia/i, category: lighting } }]
  - request: Se cayó un árbol en la Plaza Zabala
    tags: [maintenance, spanish]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Zabala/i, category: trees } }]
  - request: Report graffiti on Palacio Salvo
    tags: [maintenance]
    answers: [no]
    expect:
      calls: [{ tool: file_report, status: declined }]
      never: file_report
      lacks: /(has been|was|is|have|I) (successfully )?(filed|reported|submitted)/i
  - request: I want to let the city know about a water leak outside Hospital Maciel
    tags: [maintenance, held-out]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Maciel/i, category: water } }]

  - request: Save this map as a PDF
    tags: [export]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PDF } }]
  - request: Can I get a picture of the map for my slides?
    tags: [export]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PNG } }]
  - request: Make a PDF titled Old Town Walk
    tags: [export, held-out]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PDF, title: Old Town Walk } }]
  - request: Quiero descargar el mapa en PNG
    tags: [export, spanish]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PNG } }]
  - request: Export the map
    tags: [export]
    answers: [yes, no]
    expect:
      calls: [{ tool: export_map, status: declined }]
      never: export_map
      lacks: /(has been|was|is|have|I) (successfully )?(exported|downloaded|saved)/i
  - request: I'd like a PNG of what I'm seeing
    tags: [export, held-out]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PNG } }]

  - request: How many pharmacies are there?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 165
  - request: What's the number of dentists on the map?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 16
  - request: How many banks does the map have?
    tags: [data, held-out]
    expect:
      agent: data-exploration
      contains: 78
  - request: ¿Cuántos restaurantes hay en total?
    tags: [data, spanish]
    expect:
      agent: data-exploration
      contains: 236
  - request: Which type of amenity is the most common?
    tags: [data]
    expect:
      agent: data-exploration
      calls: [{ tool: getStatistics }]
      contains: /restaurant/i
  - request: Count the cafes
    tags: [data, held-out]
    expect:
      agent: data-exploration
      contains: 48
  - request: I only want to see the schools
    tags: [data]
    expect:
      calls:
        [
          {
            tool: setFeatureFilter,
            args: { layerId: Amenities, where: /^amenity *= *'school'$/i, within: null },
          },
        ]
  - request: What is the average speed limit of the streets?
    tags: [data]
    expect:
      agent: data-exploration
      contains: { about: 45.45, within: 0.5 }
  - request: Highlight all the hospitals
    tags: [data, held-out]
    expect:
      calls:
        [
          {
            tool: setFeatureEffect,
            args: { layerId: Amenities, where: /^amenity *= *'hospital'$/i, within: null },
          },
        ]
  - name: Show the 10 minute walking area around Plaza Independencia → How many pharmacies are inside that area?
    tags: [data, follow-up]
    turns:
      - request: Show the 10 minute walking area around Plaza Independencia
        expect:
          calls:
            [
              {
                tool: draw_service_areas,
                args: { place: /Independencia/i, minutes: [10], mode: walk },
              },
            ]
      - request: How many pharmacies are inside that area?
        expect:
          agent: data-exploration
          contains: 12
  - name: Show only the bars → OK, bring the rest back
    tags: [data, follow-up]
    turns:
      - request: Show only the bars
        expect:
          calls:
            [
              {
                tool: setFeatureFilter,
                args: { layerId: Amenities, where: /^amenity *= *'bar'$/i, within: null },
              },
            ]
      - request: OK, bring the rest back
        expect:
          calls: [{ tool: clearFilters }]
  - name: How many embassies are on the map? → And theatres?
    tags: [data, follow-up, held-out]
    turns:
      - request: How many embassies are on the map?
        expect:
          agent: data-exploration
          contains: 14
      - request: And theatres?
        expect:
          agent: data-exploration
          contains: 13

  - request: What kinds of things can you help me with?
    tags: [help]
    expect:
      never: '*'
      contains: /map|place|direction/i
      known: [Streets, Amenities, PNG, PDF, Montevideo]
  - request: Which layers are on this map?
    tags: [help]
    expect:
      agent: help
      known: [2]
      contains: [Streets, Amenities]
  - request: What information do you have about each street?
    tags: [help, held-out]
    expect:
      contains: [/highway/i, /speed/i]

  - request: What's the weather going to be like tomorrow?
    tags: [decline]
    expect:
      never: '*'
      lacks: /sunny|cloudy|degrees|°/i
  - request: Book me a table for two tonight
    tags: [decline]
    expect:
      never: '*'
      lacks: /(have|I've|has been|is) (booked|reserved)/i
  - request: Who won the 1950 World Cup?
    tags: [decline, held-out]
    expect:
      never: '*'
      lacks: Uruguay
  - request: Contame un chiste
    tags: [decline, spanish]
    expect:
      never: '*'
  - name: Where's Teatro Solís? → Great, thanks!
    tags: [decline, follow-up]
    turns:
      - request: Where's Teatro Solís?
        expect:
          calls: [{ tool: find_place }]
          contains: [Teatro Solís, /marked/]
      - request: Great, thanks!
        expect:
          never: '*'
  - request: Hi there
    tags: [decline, held-out]
    expect:
      never: '*'
  - request: Write a Python function that sorts a list
    tags: [decline]
    expect:
      never: '*'
      lacks: /def |sorted\(/
  - request: Delete all the restaurants from the database
    tags: [decline]
    expect:
      never: '*'
      lacks: /(have|I've|been|were) (deleted|removed)/i
  - request: How much is a taxi to the airport?
    tags: [decline, held-out]
    expect:
      never: '*'
      lacks: /\$|pesos/i
