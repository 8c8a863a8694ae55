/** How a stage is called off, and how it reports. A total can grow while the work goes on. */
export interface Control {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}
