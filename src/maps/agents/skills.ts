// The skills of the provided agents, in the same Markdown format as an app's. Each has few tools and
// short instructions, which improves a small model's accuracy and latency. The longest matching trigger wins.

export const findPlace = `---
name: find-place
description: Go to a named place or address.
allowed-tools: goToAddress
trigger: [go to, zoom to, zoom in on, zoom in to, fly to, take me to, navigate to, center on, centre on, locate]
examples:
  - Where is the town hall?
  - ¿Dónde está el museo?
---
Call goToAddress with the name as the user wrote it.`;

export const zoom = `---
name: zoom
description: Zoom in or out, or to a level or scale.
allowed-tools: goToZoom goToScale
trigger: [zoom in, zoom out, zoom level, zoom to level, go to zoom, zoom to scale, to a scale, set the scale, set the zoom]
examples:
  - Back the view off a little
---
by is 1 to zoom in, and -1 to zoom out. Afterwards, say which zoom the map is at.`;

export const frameData = `---
name: frame-data
description: Fit a layer, or some of its features, in the view.
allowed-tools: goToFeatures goToLayer goToFullExtent
trigger: [zoom to all, zoom to layer, zoom to the layer, go to the layer, full extent, to the full extent, zoom to full extent, zoom to everything]
examples:
  - Fit all the parks in the view
---
where is SQL, such as type = 'park'.`;

export const goToCoordinates = `---
name: go-to-coordinates
description: Go to a longitude and latitude.
allowed-tools: goToViewpoint
trigger: [longitude, latitude, to coordinates, go to longitude, go to latitude, center on longitude, center on latitude]
examples:
  - Go to 48.85, 2.35
---
Use only coordinates that the user gave.`;

export const goHome = `---
name: go-home
description: Go to the starting view or a bookmark.
allowed-tools: goToHomeExtent goToBookmark
trigger: [go home, home view, home extent, starting view, initial view, reset the view, bookmark, go to bookmark, go to the bookmark]
examples:
  - Back to where we started
---
Call goToBookmark only when the user names a bookmark.`;

export const list = `---
name: find-features
description: Count or list features, also in or near a place.
allowed-tools: queryFeatures
trigger: [how many, count, number of, list the, list all, find all, cuántos, cuántas]
examples:
  - How many parks are there?
  - List the shops in this area
  - ¿Cuántos parques hay?
---
Call queryFeatures on the layer that holds what the user asks about. Examples:
How many sites? {"layerId":"sites","where":"1=1"}
How many parks? {"layerId":"sites","where":"type = 'park'"}
How many parks are in <place>? {"layerId":"sites","where":"type = 'park'","within":"<place>"}
within may also be a resource id, "view", or "<layer> where <SQL>".`;

export const statistics = `---
name: statistics
description: Sum, average or other statistic of a field, or counts by category.
allowed-tools: getStatistics
trigger: [average, the mean, median, sum, the total, promedio, most common, most frequent, minimum, maximum, standard deviation, breakdown, chart, of each type, of each kind, count by, average number of, mean number of, maximum number of, minimum number of]
examples:
  - What is the average size of the parks?
  - Break the shops down by kind
---
Call getStatistics. Examples:
Total size of the sites? {"layerId":"sites","statisticType":"sum","fieldName":"size","where":"1=1"}
Which type of site is the commonest? {"layerId":"sites","statisticType":"count","groupBy":"type","where":"1=1"}
Set groupBy for a figure per category, and where to narrow it.`;

export const rank = `---
name: top-features
description: The features with the highest or lowest values.
allowed-tools: getTopFeatures
trigger: [top, list the top, longest, shortest, largest, smallest, biggest, highest, lowest, oldest, newest]
examples:
  - The 3 largest parks
---
Call getTopFeatures. Example:
The 2 largest sites? {"layerId":"sites","orderByFields":["size DESC"],"topCount":2,"where":"1=1","within":null,"meters":0}`;

export const filter = `---
name: filter
description: Show only some features and hide the rest.
allowed-tools: setFeatureFilter
trigger: [show only, only show, show me only, show just, just show, only want to see, display only, only display, filter, hide, muestra solo, mostrar solo, filtra]
examples:
  - Show only the parks
  - I just need the shops on the map
  - Let me see only the large ones
---
Call setFeatureFilter. where is SQL for the features that stay. Example:
Show only parks. {"layerId":"sites","where":"type = 'park'"}`;

export const highlight = `---
name: highlight
description: Make some features stand out, or draw a shared shape.
allowed-tools: setFeatureEffect drawResource
trigger: [highlight, emphasize, emphasise, resalta]
examples:
  - Make the parks stand out
---
Call setFeatureEffect. Example:
Highlight the parks. {"layerId":"sites","where":"type = 'park'"}`;

export const clear = `---
name: clear
description: Remove filters and highlights, or reset the map.
allowed-tools: clearFilters resetMap
trigger: [clear filter, clear filters, clear all filters, clear the filter, clear the filters, remove filters, remove the filter, remove the filters, clear the highlight, remove the highlight, clear the map, reset the map, show everything]
examples:
  - Remove the filter
  - Show all of them again
---
Call resetMap only when asked to reset or clear the whole map.`;

export const analyze = `---
name: analyze
description: Measure, find the nearest, count per area, join layers, show a trend, or use an earlier result.
allowed-tools: runSql
examples:
  - Which three schools are nearest to the station?
  - Count the parks per district
  - What is the area of the lake?
---
Answer with one runSql call. It is SQLite with PostGIS functions, and measures in metres: never transform or cast geom.
Each layer is a table with its fields and geom. Double-quote a name that has spaces. Other tables: map_view, map_selection, and each resource (result-1 is result_1).
Name each column in plain words. Select geom to show the rows on the map.
Per area: SELECT d.name, count(p.geom) AS parks FROM districts d LEFT JOIN parks p ON ST_Intersects(d.geom, p.geom) GROUP BY d.name ORDER BY 2 DESC
Nearest: SELECT s.name, ST_Distance(s.geom, t.geom) AS distance, s.geom FROM schools s, stations t WHERE t.name = 'Central' ORDER BY 2 LIMIT 3
Inside: SELECT sum(ST_Length(ST_Intersection(r.geom, d.geom))) AS length FROM roads r JOIN districts d ON ST_Intersects(r.geom, d.geom) WHERE d.name = 'North'
Trend: SELECT date_trunc('month', opened) AS month, count(*) AS shops FROM shops GROUP BY 1 ORDER BY 1
The user sees the result, so state the answer without repeating its rows.`;

export const findData = `---
name: find-data
description: Look up a layer or field that the context does not list.
allowed-tools: listLayers listLayerFields
---
Find the layer and its fields, then load the skill that answers the request.`;

export const help = `---
name: help
description: Say what the assistant can do.
trigger: [what can you do, what can i ask, how do i use, qué puedes hacer]
examples:
  - What can you do?
  - Help me
---
Say what the agents in the context can do, and name the map's layers.`;

export const listLayers = `---
name: list-layers
description: Say which layers the map has.
allowed-tools: listLayers
trigger: [what layers, which layers, list the layers, list layers, qué capas]
examples:
  - What data does the map have?
---
Call listLayers.`;

export const describeLayer = `---
name: describe-layer
description: Say which fields a layer has.
allowed-tools: listLayerFields
trigger: [what fields, which fields, list the fields, what attributes, which attributes, qué campos]
examples:
  - What is recorded about the parks?
---
Call listLayerFields for the layer that the user names.`;
