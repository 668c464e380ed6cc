export default function solve(maze) {}
