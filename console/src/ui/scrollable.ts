/** For a box that may scroll and holds no control. Safari lets the keyboard reach it only with this. */
export const scrollable = { tabIndex: 0 }
