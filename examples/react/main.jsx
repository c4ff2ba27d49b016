import 'assistant-shell/components';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { stopsAgent } from '../stops-agent.js';

function App() {
  const [stops, setStops] = useState([]);
  const [requests, setRequests] = useState([]);
  const addStop = (place) => setStops((previousStops) => [...previousStops, place]);
  const removeStop = (place) =>
    setStops((previousStops) => previousStops.filter((stop) => stop !== place));
  const cards = requests.filter(({ data }) => data.block?.type === 'stop');

  return (
    <main>
      <section>
        <h1>Your trip</h1>
        <ol>
          {stops.map((stop, index) => (
            <li key={index}>{stop}</li>
          ))}
        </ol>
      </section>
      <arcgis-assistant
        baseUrl="/v1"
        model="local"
        heading="Trip planner"
        onarcgisSlottableRequest={(event) => setRequests(event.target.slottableRequests)}
      >
        <arcgis-assistant-agent agent={stopsAgent} context={() => ({ addStop })} />
        {cards.map(({ slotName, data: { block } }) => (
          <button key={slotName} slot={slotName} onClick={() => removeStop(block.data.place)}>
            Remove {block.data.place}
          </button>
        ))}
      </arcgis-assistant>
    </main>
  );
}

createRoot(document.querySelector('#app')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
