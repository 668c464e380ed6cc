/*
 * Class: MGMain
 * Name: <your name>
 * Date: <date>
 * Purpose: <what it is for>
 * Attributes:
 * Methods:
 */
export function main(): void {
  // Create the controller here.
}
