from django.urls import path

from rules.web import views

app_name = "rules"
urlpatterns = [
    path("", views.reference, name="reference"),
    path("how-to-play/", views.how_to_play, name="how_to_play"),
    path("roller/", views.roller, name="roller"),
]
