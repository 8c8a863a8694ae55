const VIDEO_NAME = /\.(mov|qt|mp4|m4v|3gp|3g2|avi|mkv|webm|mts|m2ts|mpe?g|wmv|flv|dv|mxf)$/i;

/** Only a hint: a file's first bytes decide whether it is a video. */
export function isVideoName(name: string): boolean {
  return VIDEO_NAME.test(name);
}
