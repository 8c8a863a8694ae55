import { provideElectron } from '../../build/provide-electron.ts';
import { provideDisplay } from './display.ts';

export default function setup() {
  provideElectron(); // Here, so that its download counts against no test's time.
  return provideDisplay();
}
