import type Feature from 'ol/Feature.js';
import type { FeatureLike } from 'ol/Feature.js';
import type VectorLayer from 'ol/layer/Vector.js';
import type VectorSource from 'ol/source/Vector.js';
import type { VectorSourceEvent } from 'ol/source/Vector.js';
import type { StyleFunction, StyleLike } from 'ol/style/Style.js';

type StyleOwner = Pick<Feature, 'getStyle' | 'setStyle' | 'getStyleFunction'>;

/** A style function from `applyStyleFilter`, with a reference to the app's style that it wraps. */
type FilteredStyle = StyleFunction & { appStyle?: StyleFunction };

export const getAppStyle = (style: FilteredStyle | undefined) => style?.appStyle ?? style;

/** Hides non-matching features by wrapping the layer's styles, including later ones. Returns a function that restores them. */
export function applyStyleFilter(layer: VectorLayer, isMatch: (feature: FeatureLike) => boolean) {
  const source = layer.getSource() as VectorSource | null;
  const appStyles = new WeakMap<object, StyleLike | undefined>();
  const owners = new Set<StyleOwner>();
  let isRemoved = false;

  function wrapStyle(owner: StyleOwner) {
    const [appStyle, styleFunction] = [owner.getStyle(), owner.getStyleFunction()];
    if (!styleFunction || appStyles.has(styleFunction)) return;
    // A Select interaction may put this style back on a feature after the filter has ended.
    const filteredStyle: FilteredStyle = (feature, resolution) =>
      isRemoved || isMatch(feature) ? styleFunction(feature, resolution) : undefined;
    filteredStyle.appStyle = styleFunction;
    appStyles.set(filteredStyle, appStyle ?? undefined);
    owners.add(owner);
    owner.setStyle(filteredStyle);
  }
  const wrapLayer = () => wrapStyle(layer as StyleOwner);
  // A feature's style overrides its layer's, so it is wrapped too.
  const wrapFeature = ({ feature }: VectorSourceEvent) => feature && wrapStyle(feature);

  wrapLayer();
  source?.getFeatures?.().forEach(wrapStyle);
  layer.on('change', wrapLayer);
  source?.on(['addfeature', 'changefeature'], wrapFeature as () => void);
  return () => {
    isRemoved = true;
    layer.un('change', wrapLayer);
    source?.un(['addfeature', 'changefeature'], wrapFeature as () => void);
    for (const owner of owners) {
      const current = owner.getStyleFunction();
      if (current && appStyles.has(current)) owner.setStyle(appStyles.get(current));
    }
  };
}
