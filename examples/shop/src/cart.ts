import { addTax } from "./tax.ts";

export class Cart {
  prices: number[] = [];

  total(): number {
    const sum = this.prices.reduce((a, b) => a + b, 0);
    return addTax(sum);
  }
}
