/*
 * Class: MGMain
 * Name: <your name>
 * Date: <date>
 * Purpose: <what it is for>
 * Attributes:
 * Methods:
 */
export function main() {
  // Create the controller here.
}
