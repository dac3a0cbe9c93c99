/** A search hit as a model is given it. */
export interface Passage {
  key: string
  title: string
  heading: string | null
  text: string
}
