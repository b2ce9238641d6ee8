from django.db import models


class Counter(models.Model):
    pass


class Stroke(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)
    text = models.TextField()
