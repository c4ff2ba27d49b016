<script setup>
import 'assistant-shell/components';
import { ref, shallowRef } from 'vue';
import { stopsAgent } from '../stops-agent.js';

const stops = ref([]);
const cards = shallowRef([]);
const context = { addStop: (place) => stops.value.push(place) };
const removeStop = (place) => (stops.value = stops.value.filter((stop) => stop !== place));

function showCards({ target }) {
  cards.value = target.slottableRequests.filter(({ data }) => data.block?.type === 'stop');
}
</script>

<template>
  <main>
    <section>
      <h1>Your trip</h1>
      <ol>
        <li v-for="(stop, index) in stops" :key="index">{{ stop }}</li>
      </ol>
    </section>
    <arcgis-assistant
      base-url="/v1"
      model="local"
      heading="Trip planner"
      @arcgisSlottableRequest="showCards"
    >
      <arcgis-assistant-agent :agent="stopsAgent" :context="context" />
      <button
        v-for="{ slotName, data } in cards"
        :key="slotName"
        :slot="slotName"
        @click="removeStop(data.block.data.place)"
      >
        Remove {{ data.block.data.place }}
      </button>
    </arcgis-assistant>
  </main>
</template>
