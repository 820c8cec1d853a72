/** Every published release, and the commit that it was built from. */
export const RELEASES = [
  // One line for each.
  { version: '0.1.0', commit: '67ec15a4b352019675097d449a4570d4f46c91f0' },
  { version: '0.2.0', commit: '854ae63ead32747c56ad63df7003c71a8471feb0' },
];
