# Chihiro's course in a term that has another name for isDone().
extends: chihiro
aliases: { foundHaku: isDone }
