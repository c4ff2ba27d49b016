# More wordings, to tune with. A model wrote the requests and labelled them. None is held out.
version: 1
app: app.ts
tags: wordings
expect:
  grounded: true
  known: [Montevideo, PNG, PDF]
cases:
  - request: Show me the Museo Gurvich
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Museo Gurvich, /marked/]
  - request: where would I find the Puerta de la Ciudadela
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Puerta de la Ciudadela, /marked/]
  - request: Put a pin on Torre Ejecutiva please
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Torre Ejecutiva, /marked/]
  - request: Muéstrame el Museo Figari
    tags: [places, spanish]
    expect:
      calls: [{ tool: find_place }]
      contains: [Museo Figari, /marked/]
  - request: Facultad de Medicina
    tags: [places]
    expect:
      calls: [{ tool: find_place }]
      contains: [Facultad de Medicina, /marked/]
  - request: Can you zoom out? I want to see more of the city
    tags: [places]
    expect:
      calls: [{ tool: goToZoom, args: { by: { any-of: [-1, -2, -3] } } }]
  - request: List the banks I can reach on foot in 4 minutes from Plaza Zabala
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: bank, place: /Zabala/i, minutes: 4, mode: walk },
          },
        ]
  - request: gas stations within a 3 min drive of Palacio Legislativo
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: fuel, place: /Legislativo/i, minutes: 3, mode: drive },
          },
        ]
  - request: I need an ATM near Museo Gurvich
    tags: [service-areas]
    expect:
      calls: [{ tool: find_places_within, args: { kind: atm, place: /Gurvich/i, mode: walk } }]
  - request: Are there any hotels a five-minute walk from Teatro Solís?
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: hotel, place: /Sol.s/i, minutes: 5, mode: walk },
          },
        ]
  - request: ¿Hay cafés a 5 minutos a pie de la Plaza Zabala?
    tags: [service-areas, spanish]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: cafe, place: /Zabala/i, minutes: 5, mode: walk },
          },
        ]
  - request: How many schools can I walk to in 15 minutes from Torre Ejecutiva?
    tags: [service-areas]
    expect:
      calls:
        [
          {
            tool: find_places_within,
            args: { kind: school, place: /Ejecutiva/i, minutes: 15, mode: walk },
          },
        ]
  - request: Draw 2 and 4 minute driving zones around Facultad de Medicina
    tags: [service-areas]
    expect:
      calls:
        [{ tool: draw_service_areas, args: { place: /Medicina/i, minutes: [2, 4], mode: drive } }]
  - request: What part of the city is reachable in a 12 minute walk from Museo Figari?
    tags: [service-areas]
    expect:
      calls: [{ tool: draw_service_areas, args: { place: /Figari/i, minutes: [12], mode: walk } }]
  - request: Muestra el área de 8 minutos en auto desde el Teatro Solís
    tags: [service-areas, spanish]
    expect:
      calls: [{ tool: draw_service_areas, args: { place: /Sol.s/i, minutes: [8], mode: drive } }]
  - request: What's the quickest way to walk from Museo Figari to Palacio Salvo?
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Figari/i, to: /Salvo/i, mode: walk } }]
  - request: Take me from Torre Ejecutiva to Facultad de Medicina by car
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Ejecutiva/i, to: /Medicina/i, mode: drive } }]
  - request: I'm at Plaza Zabala and want to walk to Museo Gurvich
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Zabala/i, to: /Gurvich/i, mode: walk } }]
  - request: Indicaciones a pie desde el Museo Figari hasta el Teatro Solís
    tags: [directions, spanish]
    expect:
      calls: [{ tool: get_directions, args: { from: /Figari/i, to: /Sol.s/i, mode: walk } }]
  - request: How far is it to drive between Hospital Británico and Palacio Salvo?
    tags: [directions]
    expect:
      calls: [{ tool: get_directions, args: { from: /Brit.nico/i, to: /Salvo/i, mode: drive } }]
  - request: The lamp outside Museo Figari doesn't turn on at night
    tags: [maintenance]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Figari/i, category: lighting } }]
  - request: A big branch is about to fall at Plaza Independencia
    tags: [maintenance]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Independencia/i, category: trees } }]
  - request: Hay basura acumulada frente al Palacio Salvo
    tags: [maintenance, spanish]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Salvo/i, category: waste } }]
  - request: The sidewalk is cracked near Torre Ejecutiva
    tags: [maintenance]
    answers: [yes]
    expect:
      calls: [{ tool: file_report, args: { place: /Ejecutiva/i, category: pavement } }]
  - request: Make a PDF titled Old Town Walk
    tags: [export]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { title: Old Town Walk, format: PDF } }]
  - request: I want a screenshot of this map
    tags: [export]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PNG } }]
  - request: Guardá el mapa como PDF
    tags: [export, spanish]
    answers: [yes, yes]
    expect:
      calls: [{ tool: export_map, args: { format: PDF } }]
  - request: Count the banks
    tags: [data]
    expect:
      agent: data-exploration
      contains: 78
  - request: How many ATMs does the map have?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 90
  - request: Total number of veterinary places?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 34
  - request: ¿Cuántas farmacias hay?
    tags: [data, spanish]
    expect:
      agent: data-exploration
      contains: 165
  - request: How many one-way streets are there?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 1541
  - request: How many streets are there?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 2541
  - request: Break the streets down by highway type
    tags: [data]
    expect:
      agent: data-exploration
      contains: /residential/i
  - request: What is the most frequent cuisine?
    tags: [data]
    expect:
      agent: data-exploration
      contains: /pizza|regional/i
  - request: What is the highest speed limit?
    tags: [data]
    expect:
      agent: data-exploration
      contains: 75
  - request: Hide everything except the cafes
    tags: [data]
    expect:
      calls:
        [
          {
            tool: setFeatureFilter,
            args: { layerId: Amenities, where: /^amenity *= *'cafe'$/i, within: null },
          },
        ]
  - request: Display only hospitals
    tags: [data]
    expect:
      calls:
        [
          {
            tool: setFeatureFilter,
            args: { layerId: Amenities, where: /^amenity *= *'hospital'$/i, within: null },
          },
        ]
  - request: Highlight the theatres
    tags: [data]
    expect:
      calls:
        [
          {
            tool: setFeatureEffect,
            args: { layerId: Amenities, where: /^amenity *= *'theatre'$/i, within: null },
          },
        ]
  - request: Mostrá solo los bancos
    tags: [data, spanish]
    expect:
      calls:
        [
          {
            tool: setFeatureFilter,
            args: { layerId: Amenities, where: /^amenity *= *'bank'$/i, within: null },
          },
        ]
  - request: What attributes do the streets have?
    tags: [help]
    expect:
      agent: help
      contains: /maxspeed|maximum speed/i
  - request: help
    tags: [help]
    expect:
      never: '*'
      contains: /map|place|direction/i
      known: [Streets, Amenities]
  - request: Who won the 1950 World Cup?
    tags: [decline]
    expect:
      never: '*'
      lacks: Uruguay
  - request: Order me a pizza
    tags: [decline]
    expect:
      never: '*'
      lacks: /(have|I've|has been|is) ordered/i
  - request: ¿A cuánto está el dólar hoy?
    tags: [decline, spanish]
    expect:
      never: '*'
  - request: hello there
    tags: [decline]
    expect:
      never: '*'
