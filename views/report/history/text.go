package history

// shortID is how many digits of a commit's id people are shown.
const shortID = 8
