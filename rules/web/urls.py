from django.urls import path

from rules.web import views

app_name = "rules"
urlpatterns = [
    path("", views.reference, name="reference"),
    path("roller/", views.roller, name="roller"),
]
